# result: 10000000000
.class public Lcases/MethodHandles;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 3
    const-method-handle v0, invoke-static@Ljava/lang/Long;->toString(J)Ljava/lang/String;
    const-wide v1, 10000000000L
    invoke-polymorphic {v0, v1, v2}, Ljava/lang/invoke/MethodHandle;->invokeExact([Ljava/lang/Object;)Ljava/lang/Object;, (J)Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method
