# Every sort of throw stops the count at once, in the callee and in its callers.
# result: java.lang.ClassCastException
.class public Lcases/MidBlock;
.super Ljava/lang/Object;

.method static cast(Ljava/lang/Object;)I
    .registers 2
    const/4 v0, 1
    add-int/lit8 v0, v0, 1
    check-cast p0, Ljava/lang/Integer;
    add-int/lit8 v0, v0, 1  # missed
    return v0  # missed
.end method

.method static fill()V
    .registers 1
    const/4 v0, 1
    new-array v0, v0, [I
    fill-array-data v0, :data
    nop  # missed
    return-void  # missed
    :data
    .array-data 4
        1 2 3
    .end array-data
.end method

.method static test(Ljava/lang/Object;)V
    .registers 2
    instance-of v0, p0, Lcases/Absent;
    if-eqz v0, :out  # missed, ways 0/2
    nop  # missed
    :out
    return-void  # missed
.end method

.method static never()V
    .registers 0
    return-void  # missed
.end method

.method public static run()Ljava/lang/Object;
    .registers 2
    const-string v0, "text"
    :fill
    invoke-static {}, Lcases/MidBlock;->fill()V
    nop  # missed
    :test
    invoke-static {v0}, Lcases/MidBlock;->test(Ljava/lang/Object;)V
    nop  # missed
    :cast
    invoke-static {v0}, Lcases/MidBlock;->cast(Ljava/lang/Object;)I
    move-result v1  # missed
    :end
    .catch Ljava/lang/ArrayIndexOutOfBoundsException; {:fill .. :test} :test
    .catch Ljava/lang/NoClassDefFoundError; {:test .. :cast} :cast
    .catchall {:cast .. :end} :handler
    return-object v0  # missed
    :handler
    move-exception v0
    invoke-virtual {v0}, Ljava/lang/Object;->getClass()Ljava/lang/Class;
    move-result-object v0
    invoke-virtual {v0}, Ljava/lang/Class;->getName()Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method
