# Nothing says what type this array's elements have.
# result: thrown
.class public Lcases/NullArray;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 3
    const/4 v0, 0
    :try
    aget-wide v1, v0, v0
    :end
    .catch Ljava/lang/NullPointerException; {:try .. :end} :handler
    invoke-static {v1, v2}, Ljava/lang/Double;->valueOf(D)Ljava/lang/Double;
    move-result-object v0
    return-object v0
    :handler
    const-string v0, "thrown"
    return-object v0
.end method
