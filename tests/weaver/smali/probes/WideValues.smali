# Every register is a parameter, and each wide one overlaps its own copy.
# result: 4.2949672995E9
.class public Lcases/WideValues;
.super Ljava/lang/Object;

.method static add(JID)D
    .registers 5
    long-to-double p0, p0
    if-eqz p2, :sum  # ways 1/2
    add-double/2addr p0, p3
    :sum
    add-double/2addr p0, p3
    return-wide p0
.end method

.method public static run()Ljava/lang/Object;
    .registers 5
    const-wide v0, 0x100000001L
    const/4 v2, 1
    const-wide v3, 1.25
    invoke-static {v0, v1, v2, v3, v4}, Lcases/WideValues;->add(JID)D
    move-result-wide v3
    invoke-static {v3, v4}, Ljava/lang/Double;->valueOf(D)Ljava/lang/Double;
    move-result-object v0
    return-object v0
.end method
