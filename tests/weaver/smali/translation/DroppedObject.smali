# result: null
.class public Lcases/DroppedObject;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 2
    new-instance v0, Ljava/lang/Object;
    invoke-direct {v0}, Ljava/lang/Object;-><init>()V
    new-instance v1, Ljava/lang/ref/WeakReference;
    invoke-direct {v1, v0}, Ljava/lang/ref/WeakReference;-><init>(Ljava/lang/Object;)V
    const/4 v0, 0
    invoke-static {}, Ljava/lang/System;->gc()V
    invoke-virtual {v1}, Ljava/lang/ref/WeakReference;->get()Ljava/lang/Object;
    move-result-object v0
    return-object v0
.end method
