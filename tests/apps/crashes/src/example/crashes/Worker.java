package example.crashes;

import android.app.Service;
import android.content.Intent;
import android.os.IBinder;
import java.util.function.Consumer;

/** Does what a crash needs of a service. */
public class Worker extends Service {
  public static class Untyped extends Worker {}

  static Consumer<Service> onStart;

  @Override
  public int onStartCommand(Intent intent, int flags, int startId) {
    onStart.accept(this);
    return START_NOT_STICKY;
  }

  @Override
  public IBinder onBind(Intent intent) {
    return null;
  }
}
