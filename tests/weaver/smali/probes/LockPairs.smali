# result: locked
.class public Lcases/LockPairs;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 4
    const-string v0, "locked"
    const/4 v1, 0
    move-object v1, v0
    monitor-enter v1
    monitor-exit v0
    move-object v2, v0
    monitor-enter v0
    monitor-exit v2
    const-class v2, Lcases/LockPairs;
    const-class v3, Lcases/LockPairs;
    # a probe here: a pair was separated
    monitor-enter v3
    monitor-exit v2
    return-object v0
.end method
