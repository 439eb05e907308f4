# result: 4
.class public Lcases/LockEntry;
.super Ljava/lang/Object;

.method static held(Ljava/lang/String;)I
    .registers 2
    monitor-enter p0
    # a probe here: a call follows monitor-enter
    :try
    invoke-virtual {p0}, Ljava/lang/String;->length()I
    move-result v0
    monitor-exit p0
    :end
    .catchall {:try .. :end} :release
    return v0
    :release
    move-exception v0  # missed
    monitor-exit p0  # missed
    throw v0  # missed
.end method

.method static onNull(Ljava/lang/Object;)V
    .registers 1
    monitor-enter p0
    monitor-exit p0  # missed
    return-void  # missed
.end method

.method static loopInside(Ljava/lang/Object;I)V
    .registers 2
    monitor-enter p0
    :again
    add-int/lit8 p1, p1, -1
    if-nez p1, :again  # ways 1/2
    monitor-exit p0
    return-void
.end method

.method public static run()Ljava/lang/Object;
    .registers 2
    const/4 v0, 0
    :try
    invoke-static {v0}, Lcases/LockEntry;->onNull(Ljava/lang/Object;)V
    :end
    .catch Ljava/lang/NullPointerException; {:try .. :end} :next
    return-object v0  # missed
    :next
    const-string v0, "lock"
    const/4 v1, 1
    invoke-static {v0, v1}, Lcases/LockEntry;->loopInside(Ljava/lang/Object;I)V
    invoke-static {v0}, Lcases/LockEntry;->held(Ljava/lang/String;)I
    move-result v0
    invoke-static {v0}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;
    move-result-object v0
    return-object v0
.end method
