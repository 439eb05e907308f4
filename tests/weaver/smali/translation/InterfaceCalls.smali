# Static, super and private calls, on the app's interface and on the JDK's.
# result: [private]
.class public Lcases/InterfaceCalls;
.super Ljava/lang/Object;
.implements Lcases/Greeter;

.method public greet()Ljava/lang/Object;
    .registers 1
    invoke-super {p0}, Lcases/Greeter;->greet()Ljava/lang/Object;
    move-result-object p0
    return-object p0
.end method

.method public static run()Ljava/lang/Object;
    .registers 1
    new-instance v0, Lcases/InterfaceCalls;
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    invoke-static {v0}, Lcases/Greeter;->ask(Lcases/Greeter;)Ljava/lang/Object;
    move-result-object v0
    invoke-static {v0}, Ljava/util/List;->of(Ljava/lang/Object;)Ljava/util/List;
    move-result-object v0
    return-object v0
.end method

.class public interface abstract Lcases/Greeter;
.super Ljava/lang/Object;

.method public static ask(Lcases/Greeter;)Ljava/lang/Object;
    .registers 1
    invoke-interface {p0}, Lcases/Greeter;->greet()Ljava/lang/Object;
    move-result-object p0
    return-object p0
.end method

.method public greet()Ljava/lang/Object;
    .registers 1
    invoke-direct {p0}, Lcases/Greeter;->secret()Ljava/lang/Object;
    move-result-object p0
    return-object p0
.end method

.method private secret()Ljava/lang/Object;
    .registers 1
    const-string p0, "private"
    return-object p0
.end method
