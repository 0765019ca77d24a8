package dev.settle.planning.external;

import java.io.File;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Keeps the environment's values out of messages, which a sweep stores and people share. */
final class Secrets {
  private static final Pattern SECRET_NAME =
      Pattern.compile("(?i)TOKEN|SECRET|PASS|KEY|CREDENTIAL|AUTH|COOKIE|PRIVATE");
  private static final Pattern HARMLESS_NAME =
      Pattern.compile("LANG|LANGUAGE|LC_.*|.*TERM|USER|LOGNAME|HOSTNAME|PWD|OLDPWD|HOME|_|.*PATH");
  private static final Pattern FLAG = Pattern.compile("(?i)true|false|none");
  private static final int SHORTEST_SECRET = 4;

  /** Any name may hold a secret, but hiding every short value would garble the message. */
  private static final int SHORTEST_UNDER_ANY_NAME = 8;

  private Secrets() {}

  /** Replaces each value that may be a secret with its variable's name, as in {@code $TOKEN}. */
  static String hide(String text, Map<String, String> environment) {
    // A value of several lines, such as a private key, may be shown only in part.
    List<Map.Entry<String, String>> secrets =
        environment.entrySet().stream()
            .flatMap(
                variable ->
                    variable
                        .getValue()
                        .lines()
                        .map(line -> Map.entry(variable.getKey(), line.strip())))
            .filter(variable -> mayBeSecret(variable.getKey(), variable.getValue()))
            .sorted(
                Comparator.comparing(
                        (Map.Entry<String, String> secret) -> -secret.getValue().length())
                    .thenComparing(Map.Entry::getKey))
            .toList();
    String hidden = text;
    for (Map.Entry<String, String> secret : secrets) {
      hidden = hidden.replace(secret.getValue(), "$" + secret.getKey());
    }
    return hidden;
  }

  private static boolean mayBeSecret(String name, String value) {
    if (SECRET_NAME.matcher(name).find()) {
      return value.length() >= SHORTEST_SECRET && !FLAG.matcher(value).matches();
    }
    return value.length() >= SHORTEST_UNDER_ANY_NAME
        && !HARMLESS_NAME.matcher(name).matches()
        && !new File(value).exists();
  }
}
