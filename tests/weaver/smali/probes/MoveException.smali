# result: class java.lang.ArithmeticException
.class public Lcases/MoveException;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 2
    const/4 v0, 0
    :try
    div-int v0, v0, v0
    :end
    .catch Ljava/lang/ArithmeticException; {:try .. :end} :handler
    const/4 v0, 0  # missed
    return-object v0  # missed
    :handler
    # a probe here: to the move-exception instruction
    move-exception v1
    invoke-virtual {v1}, Ljava/lang/Object;->getClass()Ljava/lang/Class;
    move-result-object v0
    return-object v0
.end method
