/* The names that a Java source dictates. A contest takes the file under any name, but javac does
 * not, and java must be told which class to run. */
#ifndef CLI_JUDGE_JAVA_H
#define CLI_JUDGE_JAVA_H

enum { LONGEST_JAVA_NAME = 120 };

typedef struct {
    char file[LONGEST_JAVA_NAME + 1];           /* the public class, without .java; or Main */
    char main_class[2 * LONGEST_JAVA_NAME + 2]; /* with its package */
} java_names;

java_names find_java_names(const char *source);

#endif
