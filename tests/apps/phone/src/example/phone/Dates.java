package example.phone;

import android.os.Bundle;
import android.os.Handler;
import android.os.SystemClock;
import android.text.format.DateUtils;
import android.view.Choreographer;
import android.view.animation.AnimationUtils;
import android.widget.TextClock;
import android.widget.TimePicker;
import java.io.File;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.TimeZone;

/** Reads the date in every way, as seconds since 1970. */
@SuppressWarnings("deprecation")
public class Dates extends Panel {
  @Override
  protected void onCreate(Bundle saved) {
    super.onCreate(saved);
    long[] leadMs = {-1};
    Choreographer.getInstance().postFrameCallback(frame -> leadMs[0] = animationLeadMs());
    button("First frame", () -> note(leadMs[0]));
    button("Animate", () -> note(animationLeadMs()));
    button("Travel", () -> TimeZone.setDefault(TimeZone.getTimeZone("Asia/Tokyo")));
    button("Now", this::read);
    button("In a minute", () -> new Handler().postDelayed(() -> attempt(this::read), 60_000));
    button("Picker", () -> note(new TimePicker(this).getHour()));
    button(
        "Today",
        () -> note(DateUtils.isToday(Instant.parse("2025-06-11T01:00:00Z").toEpochMilli())));
    TextClock clock = new TextClock(this);
    clock.setFormat12Hour("yyyy-MM-dd");
    clock.setFormat24Hour("yyyy-MM-dd");
    add(clock, 64);
  }

  private static long animationLeadMs() {
    return AnimationUtils.currentAnimationTimeMillis() - SystemClock.uptimeMillis();
  }

  private void read() throws Exception {
    android.text.format.Time time = new android.text.format.Time();
    time.setToNow();
    // The kernel stamps files coarsely, so let some real time pass.
    for (int i = 0; i < 300; i++) {
      File.createTempFile("busy", "", getCacheDir());
    }
    long[] readings = {
      System.currentTimeMillis(),
      new Date().getTime(),
      Calendar.getInstance().getTimeInMillis(),
      new GregorianCalendar().getTimeInMillis(),
      Instant.now().toEpochMilli(),
      LocalDateTime.now().toInstant(ZoneOffset.UTC).toEpochMilli(),
      android.icu.util.Calendar.getInstance().getTimeInMillis(),
      time.toMillis(false),
      File.createTempFile("new", "", getCacheDir()).lastModified()
    };
    for (long reading : readings) {
      note(reading / 1000);
    }
  }
}
