# Strings are pushed where they are used, which must stop where another string or null can arrive.
# result: first null second
.class public Lcases/StringOrNull;
.super Ljava/lang/Object;

.method static pick(I)Ljava/lang/String;
    .registers 2
    const-string v0, "first"
    if-eqz p0, :out
    const/4 v0, 0
    if-ltz p0, :out
    :try
    const-string v0, "second"
    :end
    .catchall {:try .. :end} :out
    :out
    return-object v0
.end method

.method public static run()Ljava/lang/Object;
    .registers 3
    const/4 v0, 0
    invoke-static {v0}, Lcases/StringOrNull;->pick(I)Ljava/lang/String;
    move-result-object v0
    const/4 v1, -1
    invoke-static {v1}, Lcases/StringOrNull;->pick(I)Ljava/lang/String;
    move-result-object v1
    const/4 v2, 1
    invoke-static {v2}, Lcases/StringOrNull;->pick(I)Ljava/lang/String;
    move-result-object v2
    filled-new-array {v0, v1, v2}, [Ljava/lang/CharSequence;
    move-result-object v1
    const-string v0, " "
    invoke-static {v0, v1}, Ljava/lang/String;->join(Ljava/lang/CharSequence;[Ljava/lang/CharSequence;)Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method
