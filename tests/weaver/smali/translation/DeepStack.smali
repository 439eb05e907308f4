# The stack is deepest in a handler and after a jump, which a count from stack maps would miss.
# result: 9
.class public Lcases/DeepStack;
.super Ljava/lang/Object;

.method static last(JJJJJJ)J
    .registers 12
    return-wide p10
.end method

.method public static run()Ljava/lang/Object;
    .registers 12
    const/4 v0, 0
    :try
    throw v0
    :end
    .catchall {:try .. :end} :end
    goto :deep
    :done
    invoke-static {v0, v1}, Ljava/lang/Long;->valueOf(J)Ljava/lang/Long;
    move-result-object v0
    return-object v0
    :deep
    const-wide/16 v0, 1
    move-wide v2, v0
    move-wide v4, v0
    move-wide v6, v0
    move-wide v8, v0
    const-wide/16 v10, 9
    invoke-static/range {v0 .. v11}, Lcases/DeepStack;->last(JJJJJJ)J
    move-result-wide v0
    goto :done
.end method
