# result: [public static synchronized java.lang.Object cases.DeclaredLock.run()]
.class public Lcases/DeclaredLock;
.super Ljava/lang/Object;

.method public static declared-synchronized run()Ljava/lang/Object;
    .registers 1
    const-class v0, Lcases/DeclaredLock;
    invoke-virtual {v0}, Ljava/lang/Class;->getDeclaredMethods()[Ljava/lang/reflect/Method;
    move-result-object v0
    invoke-static {v0}, Ljava/util/Arrays;->toString([Ljava/lang/Object;)Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method
