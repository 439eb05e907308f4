# R8's empty stand-in for a framework class must give way. Other android.* classes are the app's.
# result: class android.support.v4.Kept
.class public Lcases/FrameworkStub;
.super Ljava/lang/Object;

.method public static run()Ljava/lang/Object;
    .registers 1
    :try
    const-class v0, Landroid/view/autofill/AutofillManager$AutofillCallback;
    :end
    .catch Ljava/lang/NoClassDefFoundError; {:try .. :end} :dropped
    return-object v0
    :dropped
    const-class v0, Landroid/support/v4/Kept;
    return-object v0
.end method

.class public synthetic Landroid/view/autofill/AutofillManager$AutofillCallback;
.super Ljava/lang/Object;

.class public Landroid/support/v4/Kept;
.super Ljava/lang/Object;
