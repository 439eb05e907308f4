package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.Opcodes;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.writer.io.MemoryDataStore;
import com.android.tools.smali.dexlib2.writer.pool.DexPool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Writes classes to a DEX file, and to more files if its 16-bit tables fill up. */
final class DexPacker {
  private DexPacker() {}

  static List<byte[]> pack(List<ClassDef> classes, Opcodes version) {
    List<byte[]> files = new ArrayList<>();
    DexPool pool = new Pool(version);
    for (ClassDef type : classes) {
      pool.mark();
      pool.internClass(type);
      if (pool.hasOverflowed()) {
        pool.reset();
        files.add(write(pool));
        pool = new Pool(version);
        pool.internClass(type);
      }
    }
    files.add(write(pool));
    return files;
  }

  private static byte[] write(DexPool pool) {
    MemoryDataStore file = new MemoryDataStore(1 << 20);
    try {
      pool.writeTo(file);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return file.getData();
  }

  private static final class Pool extends DexPool {
    Pool(Opcodes version) {
      super(version);
    }
  }
}
