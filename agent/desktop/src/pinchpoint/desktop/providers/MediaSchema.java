package pinchpoint.desktop.providers;

import android.net.Uri;
import java.util.List;
import java.util.Map;
import pinchpoint.desktop.providers.TableProvider.Rows;

/** The MediaStore's tables and views, and the URI of each. */
final class MediaSchema {
  private static final String NUMBERS =
      """
      _size format parent date_added date_modified orientation latitude longitude datetaken
      mini_thumb_magic isprivate artist_id album_id track year is_ringtone=0 is_music=0 is_alarm=0
      is_notification=0 is_podcast=0 is_audiobook=0 is_recording=0 duration bookmark media_type=0
      is_drm=0 width height color_standard color_transfer color_range is_pending=0 is_download=0
      date_expires is_trashed=0 group_id genre_id bitrate capture_framerate compilation
      is_favorite=0 num_tracks iso scene_capture_type generation_added=0 generation_modified=0
      storage_id inferred_date bits_per_sample samplerate
      """;
  private static final String TEXTS =
      """
      _data mime_type title description _display_name picasa_id bucket_id bucket_display_name
      title_key composer album_artist artist album resolution tags category language name
      title_resource_uri owner_package_name download_uri referer_uri primary_directory
      secondary_directory document_id instance_id original_document_id relative_path volume_name
      artist_key album_key genre genre_key author cd_track_number disc_number writer exposure_time
      f_number xmp oem_metadata
      """;
  private static final String SONGS =
      " FROM files WHERE media_type = 2 AND is_music AND NOT is_pending AND NOT is_trashed";
  private static final String ALBUMS =
      """
      (SELECT album_id AS _id, album_id, album, album_key, artist_id, artist, artist_key,
        count(*) AS numsongs, count(*) AS numsongs_by_artist, min(year) AS minyear,
        max(year) AS maxyear, NULL AS album_art %s GROUP BY %s)\
      """;
  private static final String ARTISTS =
      """
      (SELECT artist_id AS _id, artist, artist_key, count(DISTINCT album_id) AS number_of_albums,
        count(*) AS number_of_tracks %s GROUP BY artist_id)\
      """
          .formatted(SONGS);
  private static final String GENRES =
      "(SELECT genre_id AS _id, genre AS name" + SONGS + " AND genre_id GROUP BY genre_id)";
  private static final String ARTWORK =
      "(SELECT album_id AS _id, album_id, NULL AS _data" + SONGS + " GROUP BY album_id)";
  private static final String PLAYLIST =
      "(SELECT members.*, %s FROM members JOIN files ON files._id = audio_id)"
          .formatted(TableProvider.columnsOf("files", NUMBERS + TEXTS));
  private static final Map<String, Integer> MEDIA_TYPES =
      Map.of("images/media", 1, "audio/media", 2, "video/media", 3, "audio/playlists", 4);

  private MediaSchema() {}

  static void create(TableProvider store) {
    store.createTable("files", NUMBERS, TEXTS);
    store.createTable("members", "audio_id playlist_id play_order", "");
    store.createTable("thumbnails", "image_id video_id kind width height", "_data thumb_data");
    store.execute("CREATE UNIQUE INDEX paths ON files (_data)");
  }

  /** The URI's path after the volume, with "#" for each id. */
  static String shapeOf(Uri uri) {
    List<String> path = uri.getPathSegments();
    return TableProvider.shapeOf(path.subList(Math.min(1, path.size()), path.size()));
  }

  /** The kind of file that the URI's collection holds, or zero for any. */
  static int mediaTypeAt(Uri uri) {
    return MEDIA_TYPES.getOrDefault(shapeOf(uri).replaceFirst("/#.*", ""), 0);
  }

  static Rows rowsAt(Uri uri) {
    List<String> path = uri.getPathSegments();
    String shape = shapeOf(uri);
    Rows rows =
        switch (shape.replaceFirst("/#$", "")) {
          case "images/media", "audio/media", "video/media", "audio/playlists" ->
              filesAt(uri).and("media_type = " + mediaTypeAt(uri));
          case "file" -> filesAt(uri);
          case "downloads" -> filesAt(uri).and("is_download");
          case "images/thumbnails" -> Rows.of("thumbnails").and("image_id");
          case "video/thumbnails" -> Rows.of("thumbnails").and("video_id");
          case "audio/albums" -> view(ALBUMS.formatted(SONGS, "album_id"));
          case "audio/albumart" -> view(ARTWORK);
          case "audio/artists" -> view(ARTISTS);
          case "audio/artists/#/albums" ->
              view(ALBUMS.formatted(SONGS, "album_id, artist_id"))
                  .and("artist_id = " + path.get(3));
          case "audio/genres" -> view(GENRES);
          case "audio/media/#/genres" ->
              view(GENRES)
                  .and("_id IN (SELECT genre_id FROM files WHERE _id = " + path.get(3) + ")");
          case "audio/genres/all/members" -> view("(SELECT *, _id AS audio_id" + SONGS + ")");
          case "audio/genres/#/members" ->
              view("(SELECT *, _id AS audio_id" + SONGS + ")").and("genre_id = " + path.get(3));
          case "audio/playlists/#/members" ->
              new Rows(PLAYLIST, "members", "playlist_id = " + path.get(3));
          default -> throw SystemProvider.unknown(uri);
        };
    return shape.endsWith("#") ? rows.and("_id = " + uri.getLastPathSegment()) : rows;
  }

  private static Rows filesAt(Uri uri) {
    return Rows.of("files")
        .and(
            "volume_name "
                + (uri.getPathSegments().get(0).equals("internal") ? "=" : "!=")
                + " 'internal'");
  }

  private static Rows view(String select) {
    return new Rows(select, null, null);
  }
}
