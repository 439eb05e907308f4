# A constructor may branch and call while `this` is still uninitialised.
# result: 5
.class public Lcases/BeforeSuper;
.super Ljava/util/concurrent/atomic/AtomicInteger;

.method constructor <init>(I)V
    .registers 2
    invoke-static {p1}, Ljava/lang/Math;->abs(I)I
    move-result p1
    if-nez p1, :call  # ways 1/2
    const/4 p1, 1  # missed
    :call
    invoke-direct {p0, p1}, Ljava/util/concurrent/atomic/AtomicInteger;-><init>(I)V
    return-void
.end method

.method public static run()Ljava/lang/Object;
    .registers 2
    new-instance v0, Lcases/BeforeSuper;
    const/4 v1, -5
    invoke-direct {v0, v1}, Lcases/BeforeSuper;-><init>(I)V
    return-object v0
.end method
