# Where paths meet, one register is read as an int and a float, and another as null.
# result: 10653532161.0null
.class public Lcases/UntypedLiterals;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 5
    new-instance v0, Ljava/lang/StringBuilder;
    invoke-direct {v0}, Ljava/lang/StringBuilder;-><init>()V
    invoke-virtual {v0}, Ljava/lang/StringBuilder;->length()I
    move-result v4
    const/high16 v1, 0x3f800000
    const/4 v2, 0
    if-eqz v4, :meet
    const/4 v1, 0
    move-object v2, v0
    :meet
    move v3, v1
    invoke-virtual {v0, v3}, Ljava/lang/StringBuilder;->append(I)Ljava/lang/StringBuilder;
    invoke-virtual {v0, v3}, Ljava/lang/StringBuilder;->append(F)Ljava/lang/StringBuilder;
    const/4 v3, 0
    if-ne v3, v2, :out
    invoke-virtual {v0, v2}, Ljava/lang/StringBuilder;->append(Ljava/lang/Object;)Ljava/lang/StringBuilder;
    :out
    return-object v0
.end method
