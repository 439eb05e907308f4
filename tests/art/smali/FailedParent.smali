# A class is first used after its parent's initialiser has failed. ART rejects it as it verifies it.
# result: java.lang.VerifyError
# on the desktop: java.lang.NoClassDefFoundError
.class public Lcases/FailedParent;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 1
    :try
    sget-object v0, Lcases/FailedParent$Parent;->own:Ljava/lang/Object;
    :end
    .catchall {:try .. :end} :handler
    return-object v0
    :handler
    sget-object v0, Lcases/FailedParent$Heir;->own:Ljava/lang/Object;
    return-object v0
.end method

.class public Lcases/FailedParent$Parent;
.super Ljava/lang/Object;
.field public static own:Ljava/lang/Object;

.method static constructor <clinit>()V
    .registers 1
    const/4 v0, 0
    throw v0
.end method

.class public Lcases/FailedParent$Heir;
.super Lcases/FailedParent$Parent;
.field public static own:Ljava/lang/Object;
