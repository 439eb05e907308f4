# result: refused
.class public Lcases/HiddenType;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 1
    const/4 v0, 0
    :start
    check-cast v0, Lelsewhere/Hidden;
    :end
    .catch Ljava/lang/IllegalAccessError; {:start .. :end} :refused
    return-object v0
    :refused
    const-string v0, "refused"
    return-object v0
.end method

.class Lelsewhere/Hidden;
.super Ljava/lang/Object;
