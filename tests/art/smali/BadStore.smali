# ART 11's newer interpreter, which only x86-64 has, does not note its place before `aput-object`.
# Woven, it looks for the handler at the probe and finds none. Its older one does not.
# result: caught
.class public Lcases/BadStore;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 3
    :try
    const/4 v0, 1
    new-array v0, v0, [Ljava/lang/String;
    const/4 v1, 0
    aput-object v0, v0, v1
    :end
    .catch Ljava/lang/ArrayStoreException; {:try .. :end} :handler
    return-object v1
    :handler
    const-string v0, "caught"
    return-object v0
.end method
