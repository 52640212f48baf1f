/* A flood-fill mouse for the mms protocol, which shuttles between the start and the goal for ever.
 * It asks where they are, answers the Reset button, and survives wrong readings.
 * Built with -DDAWDLE, it first turns a full circle. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIDE 32
static const int DX[] = {0, 1, 0, -1}, DY[] = {1, 0, -1, 0};
static int width, height, x, y, heading, distance[SIDE][SIDE];
static char walls[SIDE][SIDE][4], ends[2][SIDE][SIDE], reply[4096];

static char *ask(const char *command) {
    puts(command);
    fflush(stdout);
    if (!fgets(reply, sizeof reply, stdin)) exit(0);
    return reply;
}

static int inside(int cx, int cy) { return cx >= 0 && cy >= 0 && cx < width && cy < height; }

static void note(int way, int wall) {
    if (inside(x + DX[way], y + DY[way])) walls[x][y][way] = walls[x + DX[way]][y + DY[way]][(way + 2) % 4] = wall;
}

static int open_side(int cx, int cy, int way) { return inside(cx + DX[way], cy + DY[way]) && !walls[cx][cy][way]; }

static void flood(int end) {
    int queue[SIDE * SIDE], count = 0;
    for (int cx = 0; cx < width; cx++)
        for (int cy = 0; cy < height; cy++)
            if ((distance[cx][cy] = ends[end][cx][cy] - 1) == 0) queue[count++] = cx * SIDE + cy;
    for (int next = 0; next < count; next++)
        for (int way = 0; way < 4; way++) {
            int cx = queue[next] / SIDE, cy = queue[next] % SIDE, nx = cx + DX[way], ny = cy + DY[way];
            if (open_side(cx, cy, way) && distance[nx][ny] < 0) {
                distance[nx][ny] = distance[cx][cy] + 1;
                queue[count++] = nx * SIDE + ny;
            }
        }
}

static void mark(int end, const char *command) {
    int cx, cy, used;
    for (char *rest = ask(command); sscanf(rest, "%d %d%n", &cx, &cy, &used) == 2; rest += used) ends[end][cx][cy] = 1;
}

int main(void) {
    int start_x, start_y, end = 1, doubts = 0;
    width = atoi(ask("mazeWidth"));
    height = atoi(ask("mazeHeight"));
    mark(0, "startCell");
    sscanf(reply, "%d %d", &start_x, &start_y);
    mark(1, "goalCells");
    x = start_x, y = start_y;
#ifdef DAWDLE
    for (int count = 0; count < 4; count++) ask("turnLeft");
#endif
    for (;;) {
        if (*ask("wasReset") == 't') {
            ask("ackReset");
            x = start_x, y = start_y, heading = 0, end = 1;
        }
        if (ends[end][x][y]) end = !end;
        note((heading + 3) % 4, *ask("wallLeft") == 't');
        note(heading, *ask("wallFront") == 't');
        note((heading + 1) % 4, *ask("wallRight") == 't');
        flood(end);
        if (distance[x][y] < 0) { /* walled in, or misled */
            if (++doubts > 3) return 0;
            memset(walls, 0, sizeof walls);
            continue;
        }
        int turn = 0, way = heading;
        while (!open_side(x, y, way) || distance[x + DX[way]][y + DY[way]] >= distance[x][y]) way = (heading + ++turn) % 4;
        printf("setText %d %d %d\n", x, y, distance[x][y]);
        if (turn == 3) ask("turnLeft");
        while (turn % 3 && turn--) ask("turnRight");
        heading = way;
        if (*ask("moveForward") == 'a') x += DX[way], y += DY[way];
        else note(way, 1);
    }
}
