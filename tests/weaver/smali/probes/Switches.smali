# Cases share targets, fall into each other and jump to the default. Three payloads need aligning.
# result: 131
.class public Lcases/Switches;
.super Ljava/lang/Object;

.method static packed(I)I
    .registers 2
    const/4 v0, 0
    packed-switch p0, :table  # ways 2/4
    :default
    add-int/lit8 v0, v0, 100
    return v0
    :one
    add-int/lit8 v0, v0, 1
    :two
    add-int/lit8 v0, v0, 10
    return v0
    :three
    return p0  # missed
    :table
    .packed-switch 0
        :one
        :default
        :two
        :one
        :three
    .end packed-switch
.end method

.method static sparse(I)I
    .registers 3
    sparse-switch p0, :table  # ways 1/3
    return p0  # missed
    :low
    const/4 p0, 0  # missed
    :high
    const/4 v0, 1
    new-array v1, v0, [B
    fill-array-data v1, :bytes
    const/4 v0, 0
    aget-byte v0, v1, v0
    return v0
    :table
    .sparse-switch
        -70000 -> :low
        111 -> :high
    .end sparse-switch
    :bytes
    .array-data 1
        20
    .end array-data
.end method

.method static bothWaysMeet(I)V
    .registers 1
    if-eqz p0, :next  # ways 1/2
    :next
    return-void
.end method

.method public static run()Ljava/lang/Object;
    .registers 2
    const/4 v0, 3
    invoke-static {v0}, Lcases/Switches;->packed(I)I
    move-result v1
    const/4 v0, 1
    invoke-static {v0}, Lcases/Switches;->packed(I)I
    move-result v0
    add-int/2addr v1, v0
    invoke-static {v1}, Lcases/Switches;->bothWaysMeet(I)V
    invoke-static {v1}, Lcases/Switches;->sparse(I)I
    move-result v0
    add-int/2addr v0, v1
    invoke-static {v0}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;
    move-result-object v0
    return-object v0
.end method
