# A list of letters, and uses of what came to Android's core library after Java 8.
.class public Lexample/core/Newer;
.super Ljava/util/ArrayList;

.method public static unused(Lexample/core/Absent;)V
    .registers 1
    return-void
.end method

.method static letters()Lexample/core/Newer;
    .registers 3
    const-string v0, "a,b,c"
    const-string v1, ","
    invoke-virtual {v0, v1}, Ljava/lang/String;->split(Ljava/lang/String;)[Ljava/lang/String;
    move-result-object v0
    invoke-static {v0}, Ljava/util/Arrays;->asList([Ljava/lang/Object;)Ljava/util/List;
    move-result-object v0
    new-instance v1, Lexample/core/Newer;
    invoke-direct {v1, v0}, Ljava/util/ArrayList;-><init>(Ljava/util/Collection;)V
    return-object v1
.end method

.method static join(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;
    .registers 3
    new-instance v0, Ljava/lang/StringBuilder;
    invoke-direct {v0}, Ljava/lang/StringBuilder;-><init>()V
    invoke-virtual {v0, p0}, Ljava/lang/StringBuilder;->append(Ljava/lang/Object;)Ljava/lang/StringBuilder;
    invoke-virtual {v0, p1}, Ljava/lang/StringBuilder;->append(Ljava/lang/Object;)Ljava/lang/StringBuilder;
    return-object v0
.end method

.method public removeFirst()Ljava/lang/Object;
    .registers 2
    invoke-super {p0}, Ljava/util/ArrayList;->removeFirst()Ljava/lang/Object;
    const-string v0, "own"
    return-object v0
.end method

.method public static removeLast()Ljava/lang/Object;
    .registers 6
    invoke-static {}, Lexample/core/Newer;->letters()Lexample/core/Newer;
    move-result-object v1
    invoke-interface {v1}, Ljava/util/List;->removeLast()Ljava/lang/Object;
    move-result-object v0
    invoke-static {v0, v1}, Lexample/core/Newer;->join(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;
    move-result-object v0
    return-object v0
.end method

.method public static inherited()Ljava/lang/Object;
    .registers 6
    invoke-static {}, Lexample/core/Newer;->letters()Lexample/core/Newer;
    move-result-object v1
    invoke-virtual {v1}, Lexample/core/Newer;->getLast()Ljava/lang/Object;
    move-result-object v0
    return-object v0
.end method

.method public static overridden()Ljava/lang/Object;
    .registers 6
    invoke-static {}, Lexample/core/Newer;->letters()Lexample/core/Newer;
    move-result-object v1
    invoke-interface {v1}, Ljava/util/List;->removeFirst()Ljava/lang/Object;
    move-result-object v0
    return-object v0
.end method

.method public static reversed()Ljava/lang/Object;
    .registers 6
    invoke-static {}, Lexample/core/Newer;->letters()Lexample/core/Newer;
    move-result-object v1
    invoke-interface {v1}, Ljava/util/List;->reversed()Ljava/util/List;
    move-result-object v0
    const-string v2, "z"
    invoke-interface {v1, v2}, Ljava/util/List;->addFirst(Ljava/lang/Object;)V
    return-object v0
.end method

.method public static putFirst()Ljava/lang/Object;
    .registers 6
    const/4 v0, 2
    invoke-static {v0}, Ljava/util/LinkedHashMap;->newLinkedHashMap(I)Ljava/util/LinkedHashMap;
    move-result-object v0
    const-string v1, "a"
    invoke-virtual {v0, v1, v1}, Ljava/util/LinkedHashMap;->putFirst(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;
    const-string v1, "b"
    invoke-virtual {v0, v1, v1}, Ljava/util/LinkedHashMap;->putFirst(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;
    invoke-virtual {v0}, Ljava/util/LinkedHashMap;->lastEntry()Ljava/util/Map$Entry;
    move-result-object v1
    invoke-static {v0, v1}, Lexample/core/Newer;->join(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;
    move-result-object v0
    return-object v0
.end method

.method public static sequenced()Ljava/lang/Object;
    .registers 6
    invoke-static {}, Lexample/core/Newer;->letters()Lexample/core/Newer;
    move-result-object v1
    const/4 v0, 0
    instance-of v2, v1, Ljava/util/SequencedCollection;
    if-eqz v2, :end
    check-cast v1, Ljava/util/SequencedCollection;
    invoke-interface {v1}, Ljava/util/SequencedCollection;->getFirst()Ljava/lang/Object;
    move-result-object v0
    :end
    return-object v0
.end method

.method public static clamp()Ljava/lang/Object;
    .registers 6
    const-wide/16 v0, 9
    const/4 v2, 1
    const/4 v3, 3
    invoke-static {v0, v1, v2, v3}, Ljava/lang/Math;->clamp(JII)I
    move-result v0
    invoke-static {v0}, Ljava/lang/Integer;->valueOf(I)Ljava/lang/Integer;
    move-result-object v0
    return-object v0
.end method

.method public static repeat()Ljava/lang/Object;
    .registers 6
    const-string v0, "a"
    const/4 v1, 2
    invoke-virtual {v0, v1}, Ljava/lang/String;->repeat(I)Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method

.method public static two()Ljava/lang/Object;
    .registers 6
    sget-object v0, Ljava/math/BigInteger;->TWO:Ljava/math/BigInteger;
    return-object v0
.end method

.method public static module()Ljava/lang/Object;
    .registers 6
    const-class v0, Ljava/lang/String;
    invoke-virtual {v0}, Ljava/lang/Class;->getModule()Ljava/lang/Module;
    move-result-object v0
    return-object v0
.end method

.method public static locale()Ljava/lang/Object;
    .registers 1
    const-string v0, "de"
    invoke-static {v0}, Ljava/util/Locale;->of(Ljava/lang/String;)Ljava/util/Locale;
    move-result-object v0
    return-object v0
.end method

.method public static pastLater()Ljava/lang/Object;
    .registers 1
    const/4 v0, 0
    :start
    div-int/2addr v0, v0
    :end
    .catch Landroid/app/ForegroundServiceStartNotAllowedException; {:start .. :end} :end
    const/4 v0, 0
    return-object v0
.end method
