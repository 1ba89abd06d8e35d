/* The cost of starting any process. */
int main(void) {
    return 0;
}
