# result: java.lang.NoSuchMethodError: No method toString()Ljava/lang/String; in class Lcases/Stranger; or its super classes
.class public Lcases/StraySuper;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 1
    new-instance v0, Lcases/StraySuper;
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    invoke-super {v0}, Lcases/Stranger;->toString()Ljava/lang/String;
    return-object v0
.end method

.class public Lcases/Stranger;
.super Ljava/lang/Object;
