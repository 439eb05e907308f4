# A parent's initialiser reads a constant of the class that is waiting for it. ART has not set it yet.
# result: null
# on the desktop: set
.class public Lcases/HeirsConstant;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 1
    sget-object v0, Lcases/HeirsConstant$Heir;->own:Ljava/lang/String;
    sget-object v0, Lcases/HeirsConstant$Parent;->seen:Ljava/lang/String;
    return-object v0
.end method

.class public Lcases/HeirsConstant$Parent;
.super Ljava/lang/Object;
.field public static seen:Ljava/lang/String;

.method static constructor <clinit>()V
    .registers 1
    sget-object v0, Lcases/HeirsConstant$Heir;->own:Ljava/lang/String;
    sput-object v0, Lcases/HeirsConstant$Parent;->seen:Ljava/lang/String;
    return-void
.end method

.class public Lcases/HeirsConstant$Heir;
.super Lcases/HeirsConstant$Parent;
.field public static own:Ljava/lang/String; = "set"
