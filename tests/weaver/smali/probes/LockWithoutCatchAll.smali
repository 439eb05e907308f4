# Under a lock, nothing that can throw may enter a try range that lacks a catch-all.
# result: done
.class public Lcases/LockWithoutCatchAll;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 2
    const-string v0, "done"
    const/4 v1, 1
    monitor-enter v0
    :try
    if-eqz v1, :end  # ways 1/2
    # a probe here: an added call is inside a try range
    const/4 v1, 2
    :end
    .catch Ljava/lang/Exception; {:try .. :end} :end
    monitor-exit v0
    return-object v0
.end method
