# result: java.lang.NoClassDefFoundError: cases/MissingMember$Gone
.class public Lcases/MissingMember;
.super Ljava/lang/Object;

.annotation system Ldalvik/annotation/MemberClasses;
    value = {Lcases/MissingMember$Gone;}
.end annotation

.method public static run()Ljava/lang/Object;
    .registers 1
    const-class v0, Lcases/MissingMember;
    invoke-virtual {v0}, Ljava/lang/Class;->getDeclaredClasses()[Ljava/lang/Class;
    return-object v0
.end method
