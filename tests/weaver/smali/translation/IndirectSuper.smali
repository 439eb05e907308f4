# The super call names an interface that the class implements only through another.
# result: far
.class public Lcases/IndirectSuper;
.super Ljava/lang/Object;
.implements Lcases/Near;

.method public name()Ljava/lang/Object;
    .registers 1
    invoke-super {p0}, Lcases/Far;->name()Ljava/lang/Object;
    move-result-object p0
    return-object p0
.end method

.method public static run()Ljava/lang/Object;
    .registers 1
    new-instance v0, Lcases/IndirectSuper;
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    invoke-virtual {v0}, Lcases/IndirectSuper;->name()Ljava/lang/Object;
    move-result-object v0
    return-object v0
.end method

.class public interface abstract Lcases/Near;
.super Ljava/lang/Object;
.implements Lcases/Far;

.class public interface abstract Lcases/Far;
.super Ljava/lang/Object;

.method public name()Ljava/lang/Object;
    .registers 1
    const-string p0, "far"
    return-object p0
.end method
