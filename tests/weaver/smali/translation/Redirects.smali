# result: millis nanos sleep sleep exit runtime-exit halt kill library load
.class public Lcases/Redirects;
.super Ljava/lang/Thread;

.method public static run()Ljava/lang/Object;
    .registers 2
    invoke-static {}, Ljava/lang/System;->currentTimeMillis()J
    invoke-static {}, Ljava/lang/System;->nanoTime()J
    const-wide/16 v0, 1
    invoke-static {v0, v1}, Ljava/lang/Thread;->sleep(J)V
    invoke-static {v0, v1}, Lcases/Redirects;->sleep(J)V
    const/4 v1, 1
    invoke-static {v1}, Ljava/lang/System;->exit(I)V
    invoke-static {}, Ljava/lang/Runtime;->getRuntime()Ljava/lang/Runtime;
    move-result-object v0
    invoke-virtual {v0, v1}, Ljava/lang/Runtime;->exit(I)V
    invoke-virtual/range {v0 .. v1}, Ljava/lang/Runtime;->halt(I)V
    invoke-static {v1}, Landroid/os/Process;->killProcess(I)V
    const-string v0, "absent"
    invoke-static {v0}, Ljava/lang/System;->loadLibrary(Ljava/lang/String;)V
    invoke-static {v0}, Ljava/lang/System;->load(Ljava/lang/String;)V
    sget-object v0, Lpinchpoint/desktop/AppSystem;->calls:Ljava/lang/StringBuilder;
    return-object v0
.end method
