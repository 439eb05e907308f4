# result: cases.LineNumbers.run(Lines.java:42)
.class public Lcases/LineNumbers;
.super Ljava/lang/Object;
.source "Lines.java"

.method public static run()Ljava/lang/Object;
    .registers 2
    .line 41
    new-instance v0, Ljava/lang/Throwable;
    .local v0, "trace":Ljava/lang/Object;
    .line 42
    invoke-direct {v0}, Ljava/lang/Throwable;-><init>()V
    .line 43
    invoke-virtual {v0}, Ljava/lang/Throwable;->getStackTrace()[Ljava/lang/StackTraceElement;
    move-result-object v0
    const/4 v1, 0
    if-eqz v1, :first  # ways 1/2
    .line 44
    const/4 v1, 1  # missed
    .line 45
    :first
    aget-object v0, v0, v1
    return-object v0
.end method
