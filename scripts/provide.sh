# shellcheck shell=bash
# Sourced by ./test and bench/run. `provide NAME` makes sure that a program is there, installing it
# if it can, and fails if it cannot. NAME is postgres, mariadb, mysql, redis, faketime or node.
# The test-servers module looks for the servers in the same places.

duewheel_cache=${XDG_CACHE_HOME:-$HOME/.cache}/duewheel

# Prints every executable called $2, starting with our own copy of package $1.
candidates() {
  PATH=$duewheel_cache/$1/bin:/usr/sbin:$PATH type -aP "$2"
}

# Prints the path of the program, or fails.
locate_program() {
  local program
  case $1 in
    postgres) compgen -G '/usr/lib/postgresql/*/bin/initdb' || candidates postgres initdb ;;
    mariadb) candidates mariadb mariadbd ;;
    redis) candidates redis redis-server ;;
    faketime) type -P faketime ;;
    mysql) # MariaDB installs itself as mysqld too.
      candidates mysql mysqld | while read -r program; do
        [[ $("$program" --version) == *MariaDB* ]] || echo "$program"
      done ;;
    node)
      candidates node node | while read -r program; do
        [[ $("$program" --version) != v24.* ]] || echo "$program"
      done ;;
  esac | sed -n 1p | grep .
}

install_from_debian() {
  local package sudo=()
  case $1 in
    postgres) package=postgresql ;;
    mariadb) package=mariadb-server ;;
    redis) package=redis-server ;;
    faketime) package=faketime ;;
    *) return 1 ;;
  esac
  command -v apt-get >/dev/null || return 1
  if ((EUID != 0)); then
    sudo -n true 2>/dev/null || return 1
    sudo=(sudo -n)
  fi
  echo "Installing the Debian package $package"
  if [[ -z ${apt_is_updated:-} ]]; then
    "${sudo[@]}" apt-get update -qq && apt_is_updated=1
  fi
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "$package" >/dev/null
}

install_from_conda_forge() {
  local package conda
  case $1 in
    postgres) package=postgresql ;;
    mysql) package='mysql-server=8.4' ;;
    redis) package=redis-server ;;
    node) package='nodejs=24' ;;
    *) return 1 ;; # conda-forge has no MariaDB server.
  esac
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return 1
  echo "Installing $package from conda-forge into $duewheel_cache/$1"
  "$conda" create -y -q -p "$duewheel_cache/$1" --override-channels -c conda-forge "$package" >/dev/null
}

provide() {
  locate_program "$1" >/dev/null && return
  { install_from_debian "$1" || install_from_conda_forge "$1"; } >&2 && locate_program "$1" >/dev/null
}
