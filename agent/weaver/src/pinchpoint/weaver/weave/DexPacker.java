package pinchpoint.weaver.weave;

import com.android.tools.smali.dexlib2.Opcodes;
import com.android.tools.smali.dexlib2.iface.ClassDef;
import com.android.tools.smali.dexlib2.iface.value.ArrayEncodedValue;
import com.android.tools.smali.dexlib2.writer.io.MemoryDataStore;
import com.android.tools.smali.dexlib2.writer.pool.DexPool;
import com.android.tools.smali.dexlib2.writer.pool.EncodedArrayPool;
import com.android.tools.smali.dexlib2.writer.util.StaticInitializerUtil;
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

  /** dexlib2 adds a class's static values again for each field, which is slow for R classes. */
  private static final class Pool extends DexPool {
    private boolean hasStaticValues;

    Pool(Opcodes version) {
      super(version);
    }

    @Override
    public void internClass(ClassDef type) {
      hasStaticValues = false;
      super.internClass(type);
    }

    @Override
    protected SectionProvider getSectionProvider() {
      return new DexPoolSectionProvider() {
        @Override
        public EncodedArrayPool getEncodedArraySection() {
          return new EncodedArrayPool(Pool.this) {
            @Override
            public void intern(ArrayEncodedValue array) {
              boolean isStatic =
                  array.getClass().getEnclosingClass() == StaticInitializerUtil.class;
              if (!isStatic || !hasStaticValues) {
                super.intern(array);
              }
              hasStaticValues |= isStatic;
            }
          };
        }
      };
    }
  }
}
