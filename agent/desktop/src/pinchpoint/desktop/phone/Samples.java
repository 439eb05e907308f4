package pinchpoint.desktop.phone;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pinchpoint.desktop.process.AppClock;

/** What the phone's owner has on it, unless the user brings their own. Dates count from launch. */
public final class Samples {
  private record Photo(String path, int hoursAgo, int width, int height) {}

  private record Song(String artist, String album, String genre, int year, String... titles) {}

  private static final List<Photo> PHOTOS =
      List.of(
          new Photo("DCIM/Camera/IMG_0001.jpg", 410, 1280, 960),
          new Photo("DCIM/Camera/IMG_0002.jpg", 98, 960, 1280),
          new Photo("DCIM/Camera/IMG_0003.jpg", 26, 1280, 960),
          new Photo("DCIM/Camera/IMG_0004.jpg", 25, 1280, 720),
          new Photo("DCIM/Camera/IMG_0005.jpg", 2, 1280, 960),
          new Photo("Pictures/Holiday/coast.jpg", 7010, 1280, 480),
          new Photo("Pictures/Holiday/hills.jpg", 7008, 800, 600),
          new Photo("Pictures/Holiday/sunset.jpg", 6980, 600, 800),
          new Photo("Download/poster.jpg", 1200, 640, 640));
  private static final List<Song> SONGS =
      List.of(
          new Song(
              "The Quiet Hours",
              "Low Tide",
              "Folk",
              2019,
              "Harbour Lights",
              "Salt Road",
              "Driftwood"),
          new Song("Mira Vale", "Paper Sky", "Pop", 2023, "Kites", "Morning Train"));

  /** As long as MediaPlayer says that any source is. */
  private static final int SONG_SECONDS = 30;

  /** Each person's name, number, birthday in days from today, and age. */
  private static final String PEOPLE =
      """
      Ada Brook 0101 0 34
      Ben Castro 0102 3 41
      Chloe Dunn 0103 12 27
      Dev Iyer 0104 45 58
      Elena Marsh 0105 -9 19
      Farid Noor 0106 130 63
      Grace Okafor 0107 -70 30
      Hugo Weiss 0108 200 8
      """;

  /** Drawing is the slow part, so the rehearsal leaves the pictures in the boot image. */
  private static final Path DRAWN = Path.of(System.getProperty("pinchpoint.image"), "samples");

  private static volatile Instant launch;
  private static volatile Path seed;

  private Samples() {}

  /** {@code data} is the user's folder, or null. */
  static void begin(Path data) {
    launch = Instant.ofEpochMilli(AppClock.currentTimeMillis()).truncatedTo(ChronoUnit.MINUTES);
    seed = data;
  }

  static void install(Path shared) throws IOException {
    if (seed != null && Files.isDirectory(seed.resolve(Storage.SHARED))) {
      return;
    }
    for (Photo photo : PHOTOS) {
      byte[] jpeg = scene(photo.width, photo.height, PHOTOS.indexOf(photo));
      write(
          shared.resolve(photo.path),
          SampleFormats.withExif(jpeg, hoursAgo(photo.hoursAgo)),
          photo.hoursAgo);
    }
    for (Song song : SONGS) {
      byte[] cover = scene(256, 256, song.year);
      for (int i = 0; i < song.titles.length; i++) {
        byte[] mp3 =
            SampleFormats.mp3(
                SONG_SECONDS,
                cover,
                "TIT2",
                song.titles[i],
                "TPE1",
                song.artist,
                "TPE2",
                song.artist,
                "TALB",
                song.album,
                "TCON",
                song.genre,
                "TYER",
                "" + song.year,
                "TRCK",
                "" + (i + 1));
        write(shared.resolve("Music/" + song.album + "/" + song.titles[i] + ".mp3"), mp3, 2000 + i);
      }
    }
    write(
        shared.resolve("Documents/Notes.txt"),
        SampleFormats.ascii("Water the plants.\nBook the train.\n"),
        30);
    write(
        shared.resolve("Documents/Budget.csv"),
        SampleFormats.ascii("item,amount\nrent,900\nfood,310\n"),
        200);
    write(shared.resolve("Download/Ticket.pdf"), SampleFormats.pdf("Ticket"), 75);
  }

  /** The system's own sounds are not in shared storage. */
  public static Path tonesFolder() {
    return Storage.root().resolve("tones");
  }

  /** A ringtone, a notification's sound and an alarm, in the order of their ids in the settings. */
  public static List<File> writeTones() {
    return Stream.of("Ringtones/Chime.mp3", "Notifications/Drop.mp3", "Alarms/Daybreak.mp3")
        .map(name -> write(tonesFolder().resolve(name), SampleFormats.mp3(2, null), 9000))
        .toList();
  }

  /** As vCards. */
  public static String contacts() {
    return usersOwn("contacts.vcf")
        .orElseGet(
            () ->
                PEOPLE
                    .lines()
                    .map(line -> line.split(" "))
                    .map(Samples::card)
                    .collect(Collectors.joining()));
  }

  /** As iCalendar's events. */
  public static String events() {
    return usersOwn("events.ics")
        .orElseGet(
            () ->
                event("Team meeting", -166, "RRULE:FREQ=WEEKLY")
                    + event("Lunch with Ada", 2, "LOCATION:Harbour Cafe")
                    + event("Dentist", 23, "DESCRIPTION:Bring the card")
                    + event("Concert", 81, "LOCATION:Town hall")
                    + event("Car service", -49, "")
                    + "BEGIN:VEVENT\nSUMMARY:Day off\nDTSTART:"
                    + basic(-120).substring(0, 8)
                    + "\nEND:VEVENT\n");
  }

  private static String card(String[] person) {
    LocalDate born =
        LocalDate.ofInstant(launch, ZoneOffset.UTC)
            .plusDays(Long.parseLong(person[3]))
            .minusYears(Long.parseLong(person[4]));
    return "BEGIN:VCARD\nN:%2$s;%1$s\nTEL;TYPE=CELL:+1 202-555-%3$s\nEMAIL;TYPE=HOME:%4$s@example.com\nBDAY:%5$s\nEND:VCARD\n"
        .formatted(person[0], person[1], person[2], person[0].toLowerCase(Locale.ROOT), born);
  }

  private static String event(String title, int inHours, String more) {
    return "BEGIN:VEVENT\nSUMMARY:%s\nDTSTART:%s\nDTEND:%s\n%s\nEND:VEVENT\n"
        .formatted(title, basic(-inHours), basic(-inHours - 1), more);
  }

  private static String basic(int hoursAgo) {
    return hoursAgo(hoursAgo).truncatedTo(ChronoUnit.HOURS).toString().replaceAll("[-:]", "");
  }

  private static Instant hoursAgo(int hours) {
    return launch.minus(hours, ChronoUnit.HOURS);
  }

  private static Optional<String> usersOwn(String name) {
    try {
      return seed != null && Files.isRegularFile(seed.resolve(name))
          ? Optional.of(new String(Files.readAllBytes(seed.resolve(name)), StandardCharsets.UTF_8))
          : Optional.empty();
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  private static byte[] scene(int width, int height, int variant) throws IOException {
    Path file = DRAWN.resolve(variant + ".jpg");
    if (!Files.exists(file)) {
      Files.createDirectories(DRAWN);
      Files.write(file, SampleImage.jpeg(width, height, variant));
    }
    return Files.readAllBytes(file);
  }

  private static File write(Path file, byte[] content, int hoursAgo) {
    try {
      Files.createDirectories(file.getParent());
      return Files.setLastModifiedTime(
              Files.write(file, content), FileTime.from(hoursAgo(hoursAgo)))
          .toFile();
    } catch (IOException full) {
      throw new UncheckedIOException(full);
    }
  }
}
