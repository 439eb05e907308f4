# result: java.lang.ArithmeticException: / by zero
.class public Lcases/MissingCatch;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 1
    const/4 v0, 0
    :start
    div-int/2addr v0, v0
    :end
    .catch Lcases/Absent; {:start .. :end} :end
    const/4 v0, 0
    return-object v0
.end method
