package example.lab;

import android.app.Service;
import android.content.Intent;
import android.os.Binder;
import android.os.IBinder;

public final class Counter extends Service {
  static final class Starts extends Binder {
    int count;
  }

  private final Starts starts = new Starts();

  @Override
  public int onStartCommand(Intent intent, int flags, int id) {
    starts.count++;
    return START_NOT_STICKY;
  }

  @Override
  public IBinder onBind(Intent intent) {
    return starts;
  }
}
