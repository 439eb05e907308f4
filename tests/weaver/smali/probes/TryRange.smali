# The handler can only be reached while v0 is a string.
# result: caught
.class public Lcases/TryRange;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 3
    const-string v0, "caught"
    const/4 v1, 0
    :try
    array-length v2, v1
    const/4 v0, 7  # missed
    # a probe here: a register changed type
    if-eqz v0, :end  # missed, ways 0/2
    const/4 v0, 1  # missed
    :end
    .catch Ljava/lang/NullPointerException; {:try .. :end} :handler
    return-object v1  # missed
    :handler
    return-object v0
.end method
