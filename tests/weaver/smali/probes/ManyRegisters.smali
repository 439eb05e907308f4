# With 255 registers the scratch register is the last that const can name. With more, there is none.
# result: 7
.class public Lcases/ManyRegisters;
.super Ljava/lang/Object;

.method static atLimit(I)I
    .registers 255
    add-int/lit8 p0, p0, 1
    if-nez p0, :out  # ways 1/2
    const/16 p0, 9  # missed
    :out
    return p0
.end method

.method static justOver(I)I
    .registers 256
    if-eqz p0, :out  # ways 1/2
    add-int/lit8 p0, p0, 1
    :out
    return p0
.end method

.method static farOver(JI)I
    .registers 300
    move/from16 v0, p2
    move-wide/16 v280, p0
    const/4 v1, 0
    :try
    div-int v1, v0, v1
    add-int/lit8 v0, v0, 50  # missed
    :end
    .catchall {:try .. :end} :end
    move-wide/from16 v2, v280
    long-to-int v2, v2
    add-int/2addr v0, v2
    return v0
.end method

.method public static run()Ljava/lang/Object;
    .registers 3
    const/4 v2, 0
    invoke-static {v2}, Lcases/ManyRegisters;->atLimit(I)I
    move-result v2
    invoke-static {v2}, Lcases/ManyRegisters;->justOver(I)I
    move-result v2
    const-wide/16 v0, 5
    invoke-static {v0, v1, v2}, Lcases/ManyRegisters;->farOver(JI)I
    move-result v0
    invoke-static {v0}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;
    move-result-object v0
    return-object v0
.end method
