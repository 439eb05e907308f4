package example.everyday;

import android.app.Activity;
import android.graphics.Bitmap;
import android.graphics.BitmapFactory;
import android.graphics.BitmapRegionDecoder;
import android.graphics.Color;
import android.graphics.ImageDecoder;
import android.graphics.Path;
import android.graphics.PathMeasure;
import android.graphics.Rect;
import android.graphics.RenderNode;
import android.graphics.Typeface;
import android.graphics.pdf.PdfDocument;
import android.icu.text.MessageFormat;
import android.icu.text.Transliterator;
import android.text.Html;
import android.text.SpannableString;
import android.text.StaticLayout;
import android.text.TextPaint;
import android.text.TextUtils;
import android.text.format.DateFormat;
import android.text.format.DateUtils;
import android.text.format.Formatter;
import android.text.util.Linkify;
import android.view.WindowInsets;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.util.Locale;

/** Text, dates, pictures and windows. */
@SuppressWarnings("deprecation")
final class TextAndGraphics extends Subject {
  TextAndGraphics(Activity activity) {
    super(activity);
  }

  @Override
  void declare() {
    text();
    graphics();
  }

  private void text() {
    gives(
        "android/text/Html.java fromHtml",
        "a & b",
        () -> Html.fromHtml("<b>a</b> &amp; b", 0).toString());
    holds(
        "android/text/util/Linkify.java addLinks",
        () -> Linkify.addLinks(new SpannableString("Call 202-555-0143"), Linkify.PHONE_NUMBERS));
    gives(
        "android/text/format/DateUtils.java getRelativeTimeSpanString",
        "5 minutes ago",
        () -> DateUtils.getRelativeTimeSpanString(System.currentTimeMillis() - 301_000).toString());
    holds(
        "android/text/format/DateUtils.java formatDateTime",
        () ->
            DateUtils.formatDateTime(this, 864_000_000, DateUtils.FORMAT_SHOW_YEAR)
                .matches("January 1., 1970"));
    gives(
        "android/text/format/DateFormat.java getBestDateTimePattern",
        "d. MMM",
        () -> DateFormat.getBestDateTimePattern(Locale.GERMANY, "MMMd"));
    holds(
        "android/text/format/Formatter.java formatFileSize",
        () -> Formatter.formatFileSize(this, 2_500_000).matches("2\\.50?.MB"));
    holds(
        "android/text/TextUtils.java ellipsize",
        () ->
            TextUtils.ellipsize(
                    "A line that is too long", new TextPaint(), 40, TextUtils.TruncateAt.END)
                .toString()
                .endsWith("\u2026"));
    holds(
        "android/text/StaticLayout.java getLineCount",
        () ->
            StaticLayout.Builder.obtain("one two three", 0, 13, new TextPaint(), 30)
                    .build()
                    .getLineCount()
                > 1);
    gives(
        "android/icu/text/MessageFormat.java format",
        "2nd",
        () -> MessageFormat.format("{0,selectordinal,two{#nd}other{#th}}", 2));
    gives(
        "android/icu/text/Transliterator.java getInstance",
        "Zoe",
        () -> Transliterator.getInstance("Latin-ASCII").transliterate("Zo\u00eb"));
  }

  private void graphics() {
    gives(
        "android/graphics/BitmapFactory.java decodeByteArray",
        32,
        () -> {
          BitmapFactory.Options half = new BitmapFactory.Options();
          half.inSampleSize = 2;
          return BitmapFactory.decodeByteArray(jpeg(), 0, jpeg().length, half).getWidth();
        });
    gives(
        "android/graphics/ImageDecoder.java decodeBitmap",
        64,
        () ->
            ImageDecoder.decodeBitmap(
                    ImageDecoder.createSource(
                        write(new File(getCacheDir(), "decoded.jpg"), jpeg())))
                .getWidth());
    gives(
        "android/graphics/BitmapRegionDecoder.java decodeRegion",
        16,
        () ->
            BitmapRegionDecoder.newInstance(jpeg(), 0, jpeg().length)
                .decodeRegion(new Rect(0, 0, 16, 16), null)
                .getWidth());
    holds(
        "android/graphics/RenderNode.java beginRecording",
        () -> {
          RenderNode node = new RenderNode("node");
          node.beginRecording(8, 8).drawColor(Color.RED);
          node.endRecording();
          return node.hasDisplayList();
        });
    gives(
        "android/graphics/Bitmap.java copy",
        Bitmap.Config.HARDWARE,
        () -> picture().copy(Bitmap.Config.HARDWARE, false).getConfig());
    gives(
        "android/graphics/PathMeasure.java getLength",
        5f,
        () -> {
          Path line = new Path();
          line.lineTo(3, 4);
          return new PathMeasure(line, false).getLength();
        });
    holds(
        "android/graphics/Typeface.java create",
        () -> Typeface.create("serif", Typeface.BOLD).isBold());
    holds(
        "android/graphics/pdf/PdfDocument.java startPage",
        () -> {
          PdfDocument document = new PdfDocument();
          PdfDocument.Page page =
              document.startPage(new PdfDocument.PageInfo.Builder(100, 100, 1).create());
          page.getCanvas().drawColor(Color.RED);
          document.finishPage(page);
          ByteArrayOutputStream file = new ByteArrayOutputStream();
          document.writeTo(file);
          document.close();
          return file.toString().startsWith("%PDF");
        });
    holds(
        "android/view/View.java isHardwareAccelerated",
        () -> onMain(activity.getWindow().getDecorView()::isHardwareAccelerated));
    holds(
        "android/view/View.java getRootWindowInsets",
        () ->
            onMain(activity.getWindow().getDecorView()::getRootWindowInsets)
                    .getInsets(WindowInsets.Type.statusBars())
                    .top
                > 0);
  }
}
