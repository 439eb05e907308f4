# result: text
.class public Lcases/InstanceOfPair;
.super Ljava/lang/Object;

.method static narrowed(Ljava/lang/Object;)Ljava/lang/Object;
    .registers 2
    instance-of v0, p0, Ljava/lang/String;
    # a probe here: a pair was separated
    if-eqz v0, :other  # ways 1/2
    invoke-virtual {p0}, Ljava/lang/String;->trim()Ljava/lang/String;
    move-result-object p0
    :other
    instance-of v0, p0, Ljava/lang/Integer;
    if-eqz v0, :out  # ways 1/2
    return-object p0  # missed
    :out
    return-object p0
.end method

.method public static run()Ljava/lang/Object;
    .registers 1
    const-string v0, " text "
    invoke-static {v0}, Lcases/InstanceOfPair;->narrowed(Ljava/lang/Object;)Ljava/lang/Object;
    move-result-object v0
    return-object v0
.end method
