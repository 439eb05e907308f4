# Only goto/32 may jump to itself.
# result: null
.class public Lcases/Spin;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 1
    const/4 v0, 0
    if-nez v0, :forever  # ways 1/2
    return-object v0
    :forever
    goto/32 :forever  # missed
.end method
