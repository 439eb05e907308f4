# The constructor is called on a class that only inherits it, through one that has another.
# result: 7
.class public Lcases/InheritedConstructor;
.super Lcases/InheritedConstructorBase;

.method public static run()Ljava/lang/Object;
    .registers 2
    new-instance v0, Lcases/InheritedConstructor;
    const/4 v1, 7
    invoke-direct {v0, v1}, Lcases/InheritedConstructor;-><init>(I)V
    return-object v0
.end method

.class public Lcases/InheritedConstructorBase;
.super Ljava/util/concurrent/atomic/AtomicInteger;

.method public constructor <init>()V
    .registers 1
    invoke-direct {p0}, Ljava/util/concurrent/atomic/AtomicInteger;-><init>()V
    return-void
.end method
