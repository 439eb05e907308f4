# result: [class java.lang.String, text, true]
.class public Lcases/StaticValues;
.super Ljava/lang/Object;

.field static type:Ljava/lang/Class; = Ljava/lang/String;
.field static text:Ljava/lang/String; = "text"
.field static flag:Z = true

.method public static run()Ljava/lang/Object;
    .registers 3
    sget-object v0, Lcases/StaticValues;->type:Ljava/lang/Class;
    sget-object v1, Lcases/StaticValues;->text:Ljava/lang/String;
    sget-boolean v2, Lcases/StaticValues;->flag:Z
    invoke-static {v2}, Ljava/lang/Boolean;->valueOf(Z)Ljava/lang/Boolean;
    move-result-object v2
    filled-new-array {v0, v1, v2}, [Ljava/lang/Object;
    move-result-object v0
    invoke-static {v0}, Ljava/util/Arrays;->toString([Ljava/lang/Object;)Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method
