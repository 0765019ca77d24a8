package dev.settle.io;

import static java.nio.file.attribute.PosixFilePermission.GROUP_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.GROUP_READ;
import static java.nio.file.attribute.PosixFilePermission.GROUP_WRITE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_EXECUTE;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Creates files and folders that nobody but their owner can use more freely than their originals.
 * The umask applies too. A file system without POSIX permissions gives its defaults.
 */
public final class Permissions {
  private static final Map<PosixFilePermission, PosixFilePermission> OTHERS_BY_GROUP =
      Map.of(GROUP_READ, OTHERS_READ, GROUP_WRITE, OTHERS_WRITE, GROUP_EXECUTE, OTHERS_EXECUTE);

  private Permissions() {}

  /** Creates an empty file. An original may be the folder that guards another original. */
  public static void createFile(Path file, List<Path> originals) throws IOException {
    if (!isPosix(file)) {
      Files.createFile(file);
      return;
    }
    List<PosixFileAttributes> limits = attributes(originals);
    Set<PosixFilePermission> allowed = PosixFilePermissions.fromString("rw-rw-rw-");
    restrict(allowed, false, limits);
    keepGroup(Files.createFile(file, PosixFilePermissions.asFileAttribute(allowed)), limits);
  }

  /** Creates an empty folder. */
  public static void createFolder(Path folder, List<Path> originals) throws IOException {
    if (!isPosix(folder)) {
      Files.createDirectory(folder);
      return;
    }
    List<PosixFileAttributes> limits = attributes(originals);
    Set<PosixFilePermission> allowed = PosixFilePermissions.fromString("rwxrwxrwx");
    restrict(allowed, true, limits);
    keepGroup(Files.createDirectory(folder, PosixFilePermissions.asFileAttribute(allowed)), limits);
  }

  /** Copies a file with its permissions. */
  public static void copyFile(Path original, Path copy) throws IOException {
    Files.copy(original, copy);
    if (isPosix(copy)) {
      keepGroup(copy, attributes(List.of(original)));
    }
  }

  /** Gives a draft the permissions of what it will replace, as far as the originals allow. */
  static void inherit(Path draft, Path replaced, List<Path> originals) throws IOException {
    if (Files.exists(replaced) && isPosix(draft)) {
      List<PosixFileAttributes> limits = attributes(originals);
      Set<PosixFilePermission> allowed = Files.getPosixFilePermissions(replaced);
      restrict(allowed, Files.isDirectory(draft), limits);
      Files.setPosixFilePermissions(draft, allowed);
      limits.addAll(attributes(List.of(replaced)));
      keepGroup(draft, limits);
    }
  }

  private static boolean isPosix(Path path) {
    return Files.getFileAttributeView(path, PosixFileAttributeView.class) != null;
  }

  /** The permissions of a pipe say nothing about what comes through it. */
  private static List<PosixFileAttributes> attributes(List<Path> originals) throws IOException {
    List<PosixFileAttributes> all = new ArrayList<>();
    for (Path original : originals) {
      if (isPosix(original) && (Files.isRegularFile(original) || Files.isDirectory(original))) {
        all.add(Files.readAttributes(original, PosixFileAttributes.class));
      }
    }
    return all;
  }

  private static void restrict(
      Set<PosixFilePermission> allowed, boolean forFolder, List<PosixFileAttributes> limits) {
    for (PosixFileAttributes limit : limits) {
      boolean onlyGuards = limit.isDirectory() && !forFolder;
      remove(allowed, OTHERS_BY_GROUP.keySet(), limit, onlyGuards, GROUP_EXECUTE);
      remove(allowed, OTHERS_BY_GROUP.values(), limit, onlyGuards, OTHERS_EXECUTE);
    }
  }

  /** A folder hides its files from just those who may not {@code enter} it. */
  private static void remove(
      Set<PosixFilePermission> allowed,
      Collection<PosixFilePermission> rights,
      PosixFileAttributes limit,
      boolean onlyGuards,
      PosixFilePermission enter) {
    for (PosixFilePermission right : rights) {
      if (!limit.permissions().contains(onlyGuards ? enter : right)) {
        allowed.remove(right);
      }
    }
  }

  /**
   * What one group may read must not pass to another. So the copy joins the group of an original
   * that favours its group. Failing that, the copy's group gets no more than everybody does.
   */
  private static void keepGroup(Path copy, List<PosixFileAttributes> limits) throws IOException {
    PosixFileAttributeView view = Files.getFileAttributeView(copy, PosixFileAttributeView.class);
    List<PosixFileAttributes> favouring =
        limits.stream().filter(limit -> !groupOnly(limit.permissions()).isEmpty()).toList();
    if (favouring.isEmpty()) {
      return;
    }
    try {
      view.setGroup(favouring.get(0).group());
    } catch (FileSystemException ignored) {
      // The user is no member, so the group's rights go below.
    }
    PosixFileAttributes now = view.readAttributes();
    for (PosixFileAttributes limit : favouring) {
      if (!limit.group().equals(now.group())) {
        Set<PosixFilePermission> allowed = Files.getPosixFilePermissions(copy);
        allowed.removeAll(groupOnly(allowed));
        view.setPermissions(allowed);
      }
    }
  }

  private static List<PosixFilePermission> groupOnly(Set<PosixFilePermission> granted) {
    return OTHERS_BY_GROUP.entrySet().stream()
        .filter(pair -> granted.contains(pair.getKey()) && !granted.contains(pair.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }
}
