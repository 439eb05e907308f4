# result: [int cases.FieldOrder.z, static int cases.FieldOrder.a]
.class public Lcases/FieldOrder;
.super Ljava/lang/Object;

.field static a:I
.field z:I

.method public static run()Ljava/lang/Object;
    .registers 1
    const-class v0, Lcases/FieldOrder;
    invoke-virtual {v0}, Ljava/lang/Class;->getDeclaredFields()[Ljava/lang/reflect/Field;
    move-result-object v0
    invoke-static {v0}, Ljava/util/Arrays;->toString([Ljava/lang/Object;)Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method
