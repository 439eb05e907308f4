# result: divide by zero
.class public Lcases/DivideByZero;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 2
    const-wide/16 v0, 0
    :try
    rem-long/2addr v0, v0
    :end
    .catch Ljava/lang/ArithmeticException; {:try .. :end} :handler
    const/4 v0, 0
    return-object v0
    :handler
    move-exception v0
    invoke-virtual {v0}, Ljava/lang/Throwable;->getMessage()Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method
