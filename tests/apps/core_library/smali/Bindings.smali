# The JDK has a class of this name, and Android does not.
.class public Ljavax/script/Bindings;
.super Ljava/lang/Object;

.field public static final ORIGIN:Ljava/lang/String; = "bundled"
