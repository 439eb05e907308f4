# result: 3
.class public Lcases/MoveResult;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 3
    const/4 v0, 3
    filled-new-array {v0, v0, v0}, [I
    move-result-object v1
    array-length v0, v1
    invoke-static {v0}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;
    # a probe here: move-result does not follow its call
    move-result-object v0
    return-object v0
.end method
