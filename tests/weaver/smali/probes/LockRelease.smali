# Two handlers share one monitor-exit, as in R8's output, and only the first runs.
# result: false
.class public Lcases/LockRelease;
.super Ljava/lang/Object;

.method static fail(Ljava/lang/Object;I)V
    .registers 3
    monitor-enter p0
    :first
    div-int v0, p1, p1
    :second
    rem-int v0, p1, p1  # missed
    :end
    .catchall {:first .. :second} :release_first
    .catchall {:second .. :end} :release_second
    monitor-exit p0  # missed
    return-void  # missed
    :release_first
    move-exception v0
    # a probe here: a call comes before the lock's release
    goto :release
    :release_second
    move-exception v0  # missed
    :release
    monitor-exit p0
    :released
    .catchall {:release .. :released} :release_second
    throw v0
.end method

.method public static run()Ljava/lang/Object;
    .registers 2
    const-string v0, "lock"
    const/4 v1, 0
    :try
    invoke-static {v0, v1}, Lcases/LockRelease;->fail(Ljava/lang/Object;I)V
    :end
    .catch Ljava/lang/ArithmeticException; {:try .. :end} :caught
    return-object v0  # missed
    :caught
    invoke-static {v0}, Ljava/lang/Thread;->holdsLock(Ljava/lang/Object;)Z
    move-result v0
    invoke-static {v0}, Ljava/lang/String;->valueOf(Z)Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method
