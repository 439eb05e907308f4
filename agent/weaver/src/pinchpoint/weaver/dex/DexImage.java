package pinchpoint.weaver.dex;

import com.android.tools.smali.dexlib2.dexbacked.DexBackedDexFile;

/** A DEX file that decodes each string once. dexlib2 alone decodes it again at every use. */
public final class DexImage extends DexBackedDexFile {
  private final byte[] bytes;
  private final OptionalIndexedSection<String> strings;
  private final OptionalIndexedSection<String> types;

  public DexImage(byte[] bytes) {
    super(null, bytes, 0, true);
    this.bytes = bytes;
    strings = new Remembered(super.getStringSection(), bytes.length);
    types = new Remembered(super.getTypeSection(), bytes.length);
  }

  public int size() {
    return bytes.length;
  }

  public String sha256() {
    return Sha256.of(bytes);
  }

  @Override
  public OptionalIndexedSection<String> getStringSection() {
    return strings;
  }

  @Override
  public OptionalIndexedSection<String> getTypeSection() {
    return types;
  }

  private static final class Remembered extends OptionalIndexedSection<String> {
    private final OptionalIndexedSection<String> section;
    private final String[] known;

    Remembered(OptionalIndexedSection<String> section, int fileSize) {
      if (section.size() > fileSize) {
        throw new BadInput("a DEX header is damaged");
      }
      this.section = section;
      known = new String[section.size()];
    }

    @Override
    public String get(int index) {
      // Threads may race here, which is harmless: strings are immutable.
      String value = known[index];
      return value != null ? value : (known[index] = section.get(index));
    }

    @Override
    public String getOptional(int index) {
      return index == -1 ? null : get(index);
    }

    @Override
    public int getOffset(int index) {
      return section.getOffset(index);
    }

    @Override
    public int size() {
      return known.length;
    }
  }
}
