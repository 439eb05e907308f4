# result: int[][] cannot be cast to java.lang.String[]
.class public Lcases/BadCast;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 1
    const/4 v0, 0
    new-array v0, v0, [[I
    :try
    check-cast v0, [Ljava/lang/String;
    :end
    .catch Ljava/lang/ClassCastException; {:try .. :end} :handler
    return-object v0
    :handler
    move-exception v0
    invoke-virtual {v0}, Ljava/lang/Throwable;->getMessage()Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method
