.class public Lexample/core/Orphan;
.super Lexample/core/Gone;
