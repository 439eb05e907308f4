# result: null was refused
.class public Lcases/EmptyFill;
.super Ljava/lang/Object;

.field static unset:[I

.method public static run()Ljava/lang/Object;
    .registers 1
    sget-object v0, Lcases/EmptyFill;->unset:[I
    :start
    fill-array-data v0, :nothing
    :end
    .catch Ljava/lang/NullPointerException; {:start .. :end} :refused
    const-string v0, "null was filled"
    return-object v0
    :refused
    const-string v0, "null was refused"
    return-object v0
    :nothing
    .array-data 4
    .end array-data
.end method
