# All sixteen registers are in use, the last by a parameter in a 4-bit operand. The loop goes back
# to address zero, where the parameters must not be copied again.
# result: 12
.class public Lcases/Parameters;
.super Ljava/lang/Object;

.method static sum(II)I
    .registers 16
    :top
    add-int/2addr p0, p1
    add-int/lit8 p1, p1, -1
    if-nez p1, :top  # ways 2/2
    return p0
.end method

.method public static run()Ljava/lang/Object;
    .registers 2
    const/4 v0, 2
    const/4 v1, 4
    invoke-static {v0, v1}, Lcases/Parameters;->sum(II)I
    move-result v0
    invoke-static {v0}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;
    move-result-object v0
    return-object v0
.end method
