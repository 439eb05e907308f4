package pinchpoint.desktop.boot;

import com.google.common.collect.Lists;
import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.util.List;
import java.util.NoSuchElementException;

/** The methods of Java 21 that the framework calls. The receiver is the first parameter. */
public final class Java21Calls {
  private Java21Calls() {}

  public static int clamp(long value, int least, int most) {
    if (least > most) {
      throw new IllegalArgumentException(least + " > " + most);
    }
    return (int) Math.max(least, Math.min(most, value));
  }

  public static float clamp(float value, float least, float most) {
    if (!(least <= most)) {
      throw new IllegalArgumentException(least + " > " + most);
    }
    return Math.max(least, Math.min(most, value));
  }

  public static boolean isEmojiComponent(int codePoint) {
    return UCharacter.hasBinaryProperty(codePoint, UProperty.EMOJI_COMPONENT);
  }

  public static boolean isExtendedPictographic(int codePoint) {
    return UCharacter.hasBinaryProperty(codePoint, UProperty.EXTENDED_PICTOGRAPHIC);
  }

  public static <T> T getFirst(List<T> list) {
    return filled(list).get(0);
  }

  public static <T> T getLast(List<T> list) {
    return filled(list).get(list.size() - 1);
  }

  public static <T> T removeLast(List<T> list) {
    return filled(list).remove(list.size() - 1);
  }

  public static <T> void addLast(List<T> list, T element) {
    list.add(element);
  }

  public static <T> List<T> reversed(List<T> list) {
    return Lists.reverse(list);
  }

  private static <T> List<T> filled(List<T> list) {
    if (list.isEmpty()) {
      throw new NoSuchElementException();
    }
    return list;
  }
}
