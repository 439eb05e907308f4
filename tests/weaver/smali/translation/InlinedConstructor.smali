# R8 inlines a constructor, so the superclass's is called on an object of the subclass.
# result: cases.InlinedConstructor
.class public Lcases/InlinedConstructor;
.super Ljava/util/AbstractList;

.method public static run()Ljava/lang/Object;
    .registers 1
    new-instance v0, Lcases/InlinedConstructor;
    invoke-direct {v0}, Ljava/util/AbstractList;-><init>()V
    invoke-virtual {v0}, Ljava/lang/Object;->getClass()Ljava/lang/Class;
    move-result-object v0
    invoke-virtual {v0}, Ljava/lang/Class;->getName()Ljava/lang/String;
    move-result-object v0
    return-object v0
.end method
